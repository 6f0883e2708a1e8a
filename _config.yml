title: From the linear model to the network
author: The nnchap authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, homework, node_modules, slides]

execute:
  # The book shows the stored outputs. `make regression` checks them and `make refresh` updates them.
  execute_notebooks: "off"

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false  # it would number the headings a second time
  latex_documents:
    targetname: book.tex

parse:
  myst_enable_extensions:
    [amsmath, colon_fence, deflist, dollarmath, html_image, linkify, substitution, tasklist]

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon, nnchap.book, nnchap.book.parts]
  config:
    html_theme: nnchap
    html_scaled_image_link: false  # a link to the picture itself is one more Tab stop
    autodoc_typehints: none
    napoleon_use_ivar: true
    # An author's equations count (1), (2), … on each page, apart from the chapter's fixed (9.n).
    math_numfig: false
    latex_domain_indices: false
    latex_elements:
      papersize: a4paper
      extraclassoptions: oneside
      pxunit: 0.6bp
      makeindex: ""
      printindex: ""
      tableofcontents: \sphinxtableofcontents\markboth{}{}
      preamble: |
        \setcounter{secnumdepth}{-2} % the headings have their numbers in their text
        \usepackage{cancel}
        \setlength{\tymin}{45pt} % a table's narrowest column
    myst_heading_anchors: 2
    nb_merge_streams: true
    nb_ipywidgets_js: {}
