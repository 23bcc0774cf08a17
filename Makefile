PYTHON ?= python3
THREADS ?= 1
BIN := .venv/bin
READY := .venv/.ready
UV := $(shell command -v uv)
NOTEBOOKS ?= $(sort $(wildcard book/*.ipynb book/*/*.ipynb homework/*/*.ipynb homework/*/*/*.ipynb))

.PHONY: book pdf test lint notebooks translations handouts benchmark lab serve lock clean

book: $(READY)  ## Run the chapters and build the site, in every language, in _build/html
	$(BIN)/course build

pdf: $(READY)  ## Print each edition as a PDF, in _build/pdf (needs Chromium)
	$(BIN)/course pdf

test: $(READY)  ## Run the tests, and re-run every notebook against its saved outputs
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -rfEs -n auto --maxprocesses 4

lint: $(READY)  ## Run ruff, mypy and, if it is installed, actionlint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(if $(shell command -v actionlint),actionlint,@echo "No actionlint: the workflow was not checked.")

notebooks: $(READY)  ## Re-run the notebooks and save those that changed
	$(BIN)/python -m course.refresh $(NOTEBOOKS)

translations: $(READY)  ## Update the catalogues, and the editions made from them
	$(BIN)/course translate

handouts: $(READY)  ## Generate the public hand-outs from the homework's sources
	for name in $(notdir $(wildcard homework/hw?)); do \
		$(BIN)/course release $$name --out book/handouts/$$name || exit; \
		for code in $(notdir $(wildcard translations/*)); do \
			$(BIN)/course release $$name --lang $$code --out book/$$code/handouts/$$name || exit; \
		done; done

benchmark: $(READY)  ## Time each feature beside its peer; PARTS="metrics fits" picks some
	OPENBLAS_NUM_THREADS=$(THREADS) $(BIN)/python -m scripts.benchmark $(PARTS)

lab: $(READY)  ## Open the notebooks in JupyterLab
	$(BIN)/jupyter lab book

serve: book  ## Serve the site at http://127.0.0.1:8000
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory _build/html 8000

LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock"

lock:  ## Pin the dependencies of pyproject.toml (needs uv)
	echo '-e .[book]' | $(LOCK) - -o requirements.txt
	echo '-e .[teach]' | $(LOCK) - requirements.txt -o requirements-teach.txt
	echo '-e .[dev]' | $(LOCK) - requirements-teach.txt -o requirements-dev.txt

clean:
	rm -rf _build

$(READY): requirements-dev.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or newer is needed. Name one: make PYTHON=python3.12")'
ifdef UV
	uv venv --quiet --seed --allow-existing --python $(PYTHON) .venv
	uv pip install --quiet --compile-bytecode --python .venv -r requirements-dev.txt
else
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
endif
# Build matplotlib's font cache now: it announces itself on stderr, which fails a notebook.
	$(BIN)/python -c 'import matplotlib.pyplot'
	touch $@
