title: Beyond Accuracy
author: the Beyond Accuracy authors
copyright: "2027"
exclude_patterns: [".*", _build, "**.ipynb_checkpoints", "book/*/*"]

execute:
  execute_notebooks: force  # nbval does not compare figures, so draw them afresh
  timeout: 180
  stderr_output: error

parse:
  myst_enable_extensions: [dollarmath, html_image]

sphinx:
  extra_extensions: [course.site]
  config:
    language: en
    include_patterns: ["book/*"]
    autodoc_member_order: bysource
    autodoc_typehints: none
    add_module_names: false
    toc_object_entries: false
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    html_math_renderer: mathml
    html_theme_options:
      search_bar_text: Search this book
      logo: {text: Beyond Accuracy, alt_text: ""}
      home_page_in_toc: true
      navbar_persistent: []  # otherwise the search box is doubled and the phone menu stays shut
      article_header_end: [editions.html, article-header-buttons.html]
      use_fullscreen_button: false
      extra_footer: Text under CC BY 4.0; code under the MIT licence.
