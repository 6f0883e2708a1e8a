MARKING := .venv-marking

.PHONY: marking homework

site test weekly: marking

marking: $(MARKING)/.done

homework: marking
	$(BIN)/python -m homework.part _build/homework

# It borrows nbconvert's templates too, so only nbgrader's own packages are installed.
$(MARKING)/.done: homework/requirements.txt .venv/book.done
	$(borrowing_environment)
	$(MARKING)/bin/python -m ipykernel install --sys-prefix
	ln -s ../../../.venv/share/jupyter/nbconvert $(MARKING)/share/jupyter/nbconvert
	touch $@
