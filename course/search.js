// The other half of SearchByPairs, in search.py.
const runs = (query) => query.normalize("NFKC").match(/[\u4e00-\u9fff]+|\w+/g) ?? [];
const pairs = (run) => [...run.slice(1)].map((second, i) => run[i] + second);

// The first pair goes last, since Sphinx quotes the text around the last term.
var splitQuery = (query) =>
  runs(query).flatMap((run) => (/^[^\w]{2}/.test(run) ? pairs(run).reverse() : run));

// Highlight whole words, and rank a title that holds one above a title with a mere pair.
const parseQuery = Search._parseQuery;
Search._parseQuery = (query) => {
  const [text, terms, excluded, , objects] = parseQuery(query);
  const words = runs(query.toLowerCase());
  localStorage.setItem("sphinx_highlight_terms", words.join(" "));
  Scorer.score = ([, title, , , score]) =>
    score + Scorer.title * words.every((word) => title.toLowerCase().includes(word));
  return [text, terms, excluded, new Set(words), objects];
};
