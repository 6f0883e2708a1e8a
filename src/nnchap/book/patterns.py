"""How the text writes its numbers. Any chapter's will do, and no other file spells them out."""

NUMBER = r"\d+(?:\.\d+)+"  # 9.2, or 9.1.3

FIGURE = rf"Figure\s{NUMBER}(?:[a-z]\b)?"
SECTION = rf"[Ss]ection\s{NUMBER}"
SECTIONS = rf"[Ss]ections\s{NUMBER}(?:(?:,\s|\sand\s|\sto\s){NUMBER})*"
EQUATION = rf"[Ee]quation\s\({NUMBER}\)"
TAG = rf"\\tag\{{({NUMBER})\}}"
CAPTION = rf"\*\*({FIGURE})\.\*\*"  # in Markdown, with the figure's name as its group
