.PHONY: slides

# Only the slides, in a site that is already built.
slides: .venv/dev.done node_modules/.done
	$(BIN)/python -m slides.part _build/site
