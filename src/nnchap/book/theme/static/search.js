// Lists the passages that match on the search page, and marks the words on the page that one leads to.
{
  /**
   * @typedef {object} Passage an entry of the index, which search.py writes
   * @property {string} address
   * @property {string} place the page's title and the nearest heading
   * @property {string} text
   * @property {number} weight from 3 for a title to 0 for code
   * @property {string[]} terms what it defines
   * @property {"solution" | "fold"} [hidden] where it is, if a result must not give it away
   */

  const LEAD = 70; // characters of an excerpt before its first match
  const LENGTH = 200; // of an excerpt
  const HIDDEN = { solution: "In the solution to an exercise.", fold: "In a folded part of the page." };

  // What a passage gains over its weight.
  const HAS_PHRASE = 4;
  const DEFINES = 4;
  const OPENS_WITH_TERM = 1;
  const IS_HIDDEN = -3;

  // The words round the subject of a question, as in "what is a sigmoid".
  const ASKING = /^(what|what's|is|are|does|a|an|the|of|define|definition|meaning|explain)$/;
  const HYPHEN = "[-‐‑–]?";
  const HYPHEN_OR_SPACE = "[-‐‑–\\s]?";
  const BETWEEN_WORDS = "[^\\p{L}\\p{N}]{0,3}";

  /**
   * The word without its ending, so that "overfitting" finds "overfits".
   * @param {string} word
   */
  const stem = (word) => {
    const endings = [
      /^(.{3,}i[sz])(e|es|ation|ations)$/, // standardization
      /^(.{2,}([bgmnpt]))\2(ing|ed)$/, // fitting
      /^(.{2,}el)l(ing|ed)$/, // labelled
      /^(.{4,}?)(ing|ed|ies|es|y)$/,
      /^(.{2,}[^s])s$/,
    ];
    const ending = endings.find((each) => each.test(word));
    return ending ? word.replace(ending, "$1") : word;
  };

  /**
   * A pattern for these letters, which the book may part, as in "log-loss" or "data set".
   * A space needs three letters on each side, or "area" would find "are a".
   * Either of "standardise" and "standardize" finds both.
   * @param {string} word
   */
  const letters = (word) => {
    /** @type {Record<string, string>} */
    const special = { ".": "\\.", "'": "['’]", "²": "(?:²|\\^2)" };
    const signs = [...word];
    const parts = signs.map((sign, k) => {
      const pattern = k >= 3 && "sz".includes(sign) ? "[sz]" : (special[sign] ?? sign);
      if (k === 0 || !/^\p{L}+$/u.test(word)) return pattern;
      const mayBeSpace = k >= 3 && signs.length - k >= 3;
      return (mayBeSpace ? HYPHEN_OR_SPACE : HYPHEN) + pattern;
    });
    return parts.join("");
  };

  /**
   * A pattern for a word with any ending, unless it is a number.
   * @param {string} word
   */
  const forms = (word) => letters(stem(word)) + (/\p{N}$/u.test(word) ? "(?!\\d)" : "\\p{L}*");

  /**
   * Finds any of these phrases. A match has two groups: the sign before the phrase, and the phrase.
   * @param {string[]} phrases
   */
  const finder = (phrases) => new RegExp(`(^|[^\\p{L}\\p{N}])(${phrases.join("|")})`, "iu");

  /** @param {string} query */
  const wordsOf = (query) => {
    const plain = query.toLowerCase().replaceAll("’", "'");
    const words = [...(plain.match(/[\p{L}\p{N}]+(?:[._'][\p{L}\p{N}]+)*/gu) ?? [])];
    const subject = words.map((word) => !ASKING.test(word));
    if (!subject.includes(true)) return words;
    return words.slice(subject.indexOf(true), subject.lastIndexOf(true) + 1);
  };

  /**
   * The passages that have every word, best first.
   * @param {Passage[]} passages
   * @param {string[]} words
   */
  const ranked = (passages, words) => {
    if (!words.length) return [];
    const patterns = words.map((word) => finder([forms(word)]));
    const phrase = words.map(forms).join(BETWEEN_WORDS);
    const inOrder = finder([phrase]);
    const wholly = new RegExp(`^${phrase}$`, "iu");

    /** @param {Passage} passage */
    const score = ({ text, weight, terms, hidden }) => {
      const term = terms.find((each) => wholly.test(each));
      let total = weight;
      if (inOrder.test(text)) total += HAS_PHRASE;
      if (term) total += DEFINES;
      if (term && text.startsWith(term)) total += OPENS_WITH_TERM;
      if (hidden) total += IS_HIDDEN;
      return total;
    };

    const found = passages.filter(({ text }) => patterns.every((each) => each.test(text)));
    const scored = found.map((passage) => ({ ...passage, score: score(passage) }));
    return scored.sort((a, b) => b.score - a.score);
  };

  /**
   * Text as text, with the matches in <mark>.
   * @param {string} text
   * @param {RegExp} pattern
   */
  const marked = (text, pattern) =>
    text.split(pattern).map((piece, k) => {
      const isMatch = k % 3 === 2; // after the text before it, and the pattern's first group
      return isMatch ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece;
    });

  /**
   * Whole words around the first match.
   * @param {string} text
   * @param {RegExp} pattern
   */
  const excerpt = (text, pattern) => {
    const from = text.lastIndexOf(" ", text.search(pattern) - LEAD) + 1;
    const to = text.indexOf(" ", from + LENGTH);
    const start = from > 0 ? "… " : "";
    const rest = to < 0 ? text.slice(from) : `${text.slice(from, to)} …`;
    return marked(start + rest, pattern);
  };

  /**
   * @param {Passage} passage
   * @param {string[]} words
   */
  const result = ({ address, place, text, hidden }, words) => {
    const [page, anchor] = address.split("#");
    const link = document.createElement("a");
    link.href = `${page}?highlight=${encodeURIComponent(words.join(" "))}#${anchor}`;
    link.textContent = place;

    const paragraph = document.createElement("p");
    if (hidden) paragraph.append(HIDDEN[hidden]);
    else paragraph.append(...excerpt(text, finder(words.map(forms))));

    const item = document.createElement("li");
    item.append(link, paragraph);
    return item;
  };

  /** @param {string} id of a part of search.html */
  const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  /** @param {string} query */
  const showResults = (query) => {
    const field = /** @type {HTMLInputElement} */ (part("query"));
    field.value ||= query; // the reader may have begun to type while the index loaded

    /** @type {Passage[] | undefined} */
    const passages = Reflect.get(window, "PASSAGES");
    if (!passages) {
      part("search-status").textContent = "The search index did not load. Search again to retry.";
      return;
    }

    const apart = wordsOf(query);
    const joined = wordsOf(apart.join("")); // "over-fitting" may be one word in the book
    const words = ranked(passages, joined).length > ranked(passages, apart).length ? joined : apart;
    const found = ranked(passages, words);
    const items = found.map((passage) => result(passage, words));
    part("search-list").append(...items);
    const count = found.length === 1 ? "1 passage" : `${found.length || "No"} passages`;
    part("search-status").textContent = query ? `${count} for “${query}”.` : "";
    if (!found.length) field.focus();
  };

  /**
   * @param {Element} passage
   * @param {string} query
   */
  const markWords = (passage, query) => {
    // In code, each part of a dotted name is an element of its own.
    const isCode = passage.matches("pre, dt, div");
    const pattern = finder(wordsOf(isCode ? query.replaceAll(".", " ") : query).map(forms));
    for (const element of [passage, ...passage.querySelectorAll(":not(math, math *)")]) {
      for (const node of [...element.childNodes]) {
        if (node instanceof Text) node.replaceWith(...marked(node.data, pattern));
      }
    }
  };

  const given = new URLSearchParams(location.search);
  const query = (given.get("q") ?? given.get("highlight") ?? "").trim();
  if (document.getElementById("search-results")) {
    // The index is the next script, so this event comes when it has loaded or failed.
    part("search-status").textContent = "Loading the search index…";
    addEventListener("DOMContentLoaded", () => showResults(query));
  } else if (wordsOf(query).length) {
    addEventListener("DOMContentLoaded", () => {
      const passage = document.getElementById(location.hash.slice(1));
      if (passage) markWords(passage, query);
    });
  }
}
