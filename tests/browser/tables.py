"""Gives the table lab its tables, and its Python: this process stands in for the site's worker."""

from playwright.sync_api import expect

from nnchap.labs.table_job import Desk

# As web/exercises.js does. While `held` is a promise, the answers wait for it.
PYTHON = """document.addEventListener("readystatechange", () => {
  const mark = document.createElement("script");
  mark.dataset.python = "";
  document.head.append(mark);
}, { once: true });
window.asked = 0;
window.nnchapPython = async (job) => {
  const { table } = job();
  asked += 1;
  if (!table.request) await window.held;
  return desk(table);
};"""
DROP = """(lab, [name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  lab.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def with_python(reader, script="", **options):
    def prepare(page):
        page.desk = Desk()
        page.expose_function("desk", lambda message: page.desk.reply(message))
        page.add_init_script(PYTHON + script)

    return reader.lab("table", prepare=prepare, **options)


def cells(shift, rows=12):
    lines = [f"{k},{k * k % 7},{2 * k + shift + k % 3}" for k in range(rows)]
    return "\n".join(["a,b,y", *lines])


def paste(lab, text):
    lab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    lab.field("Your table").press("Control+v")
    expect(lab.field("Your table")).to_have_value(text)
    return lab


def drop(lab, name, text):
    lab.root.evaluate(DROP, [name, text])
    expect(lab.field("Your table")).to_have_attribute("placeholder", f"From the file {name}")
    return lab
