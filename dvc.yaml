vars:
  - sources.yaml
  # DVC can't splice a list into `deps`, so each family fills three slots, repeating an input if it has fewer.
  - families:
      lexical: [parecido/features/bags.py, parecido/features/bags.py, parecido/features/bags.py]
      containment: [parecido/features/bags.py, parecido/features/lexical.py, parecido/features/lexical.py]
      syntactic: [data/resources/annotations, data/resources/annotations, data/resources/annotations]
      semantic: [data/resources/annotations, data/resources/knowledge/pt, data/resources/entities/pt]
      distributional: [data/resources/annotations, data/resources/idf, data/resources/vectors/pt]
      compositional: [data/resources/annotations, data/resources/idf, data/resources/vectors]
      alignment: [data/resources/lexicon, parecido/features/matching.py, parecido/features/matching.py]
      contextual: [data/resources/lexicon, parecido/features/matching.py, data/resources/encoders/small]

stages:
  check:
    desc: Find mistakes in params.yaml before anything long runs
    cmd: python -m pipeline.check
    deps: [params.yaml, pipeline/check.py, pipeline/schema.py]
    outs: [data/checked]

  download:
    foreach: ${sources}
    do:
      desc: Fetch a source by pinned address and SHA-256
      cmd: python -m pipeline.download ${key}
      deps: [data/checked, pipeline/download.py, parecido/resources/download.py]
      params:
        - sources.yaml: ["sources.${key}"]
      outs: ["${item.into}"]

  parse:
    foreach: ${corpora}
    do:
      desc: Read and check a corpus, and write its data card
      cmd: python -m pipeline.parse ${key}
      deps: [data/checked, "${item.path}", pipeline/parse.py, parecido/corpora, parecido/learning/folds.py]
      params: ["corpora.${key}", seed]
      outs:
        - data/corpora/${key}.parquet
        - reports/corpora/${key}.md: {cache: false}

  combine:
    desc: Join the corpora, and derive training pairs by rule
    cmd: python -m pipeline.combine
    deps:
      - data/corpora
      - data/raw/triples.txt
      - pipeline/combine.py
      - parecido/corpora/derived.py
      - parecido/corpora/short_pairs.py
      - parecido/languages.py
      - parecido/resources/knowledge.py
      - parecido/text.py
    params: [corpora, derive, "training.${derive.training}"]
    outs: [data/pairs.parquet]

  annotate:
    desc: Analyse each distinct sentence with spaCy
    cmd: python -m pipeline.annotate
    deps: [data/pairs.parquet, data/resources/spacy, pipeline/annotate.py, parecido/resources/parsing.py, parecido/text.py]
    outs: [data/resources/annotations]

  knowledge:
    desc: Filter the knowledge base by its number of sources
    cmd: python -m pipeline.knowledge
    deps: [data/raw/triples.txt, pipeline/knowledge.py, parecido/resources/knowledge.py]
    params: [knowledge]
    outs: [data/resources/knowledge/pt]

  entities:
    desc: Train the entity tagger on HAREM
    cmd: python -m pipeline.entities
    deps: [data/raw/harem, pipeline/entities.py, parecido/resources/entities.py]
    params: [entities]
    outs:
      - data/resources/entities/pt
      - reports/entities.json: {cache: false}

  text:
    desc: Gather the training text, and fit IDF on it
    cmd: python -m pipeline.text
    deps:
      - data/pairs.parquet
      - data/raw/harem
      - pipeline/text.py
      - parecido/resources/entities.py
      - parecido/resources/idf.py
      - parecido/text.py
    params: [text]
    outs: [data/text, data/resources/idf]

  vectors:
    foreach: ${vectors}
    do:
      desc: Build or read a language's word-vector sets
      cmd: python -m pipeline.vectors ${key}
      deps:
        - data/raw/triples.txt
        - data/resources/spacy/${key}
        - data/text
        - data/vectors
        - pipeline/vectors.py
        - parecido/resources/knowledge.py
        - parecido/resources/vector_files.py
        - parecido/resources/vector_training.py
        - parecido/resources/vectors.py
        - parecido/text.py
      params:
        - vectors.${key}
        - vector_settings
        - seed
        - sources.yaml: [vector_sets]
      outs: ["data/resources/vectors/${key}"]

  encoder:
    foreach: ${encoders}
    do:
      desc: Fetch an encoder and export it to 8-bit ONNX
      cmd: python -m pipeline.encoder ${key}
      deps: [data/checked, pipeline/encoder.py, parecido/resources/encoder_export.py, parecido/resources/encoder_graph.py]
      params: ["encoders.${key}"]
      outs: ["data/resources/encoders/${key}"]

  lexicon:
    foreach: ${lexicon}
    do:
      desc: Export the lexicon that replaces spaCy when scoring
      cmd: python -m pipeline.lexicon ${key}
      deps:
        - data/raw/triples.txt
        - data/resources/encoders/${item.teacher}
        - data/resources/idf
        - data/resources/spacy/${key}
        - pipeline/lexicon.py
        - parecido/resources/encoder.py
        - parecido/resources/knowledge.py
        - parecido/resources/lexicon.py
        - parecido/resources/lexicon_export.py
        - parecido/resources/vector_files.py
        - parecido/text.py
      params: ["lexicon.${key}"]
      outs: ["data/resources/lexicon/${key}"]

  features:
    foreach: ${families}
    do:
      desc: Compute a family's features for every pair
      cmd: python -m pipeline.features ${key}
      deps:
        - data/pairs.parquet
        - ${item[0]}
        - ${item[1]}
        - ${item[2]}
        - pipeline/features.py
        - parecido/features/${key}.py
        - parecido/features/__init__.py
        - parecido/features/bags.py
        - parecido/features/batch.py
        - parecido/languages.py
        - parecido/resources
        - parecido/text.py
      outs: ["data/features/${key}.parquet"]

  select:
    foreach: ${sweep.selection}
    do:
      desc: Rank the paper's features, and choose how many to keep
      cmd: python -m pipeline.select ${item}
      deps:
        - data/pairs.parquet
        - data/features/lexical.parquet
        - data/features/syntactic.parquet
        - data/features/semantic.parquet
        - data/features/distributional.parquet
        - pipeline/dataset.py
        - pipeline/select.py
        - parecido/learning
      params: ["selection.${item}", sweep.families, sweep.training, training, folds, seed]
      outs:
        - reports/selection/sweep/${item}.json: {cache: false}

  sweep:
    foreach: ${sweep.regressors}
    do:
      desc: Cross-validate and test a regressor with every selection and training combination
      cmd: python -m pipeline.sweep ${item}
      deps:
        - data/pairs.parquet
        - data/features/lexical.parquet
        - data/features/syntactic.parquet
        - data/features/semantic.parquet
        - data/features/distributional.parquet
        - reports/selection/sweep
        - pipeline/dataset.py
        - pipeline/results.py
        - pipeline/select.py
        - pipeline/sweep.py
        - parecido/learning
      params: ["regressors.${item}", sweep.families, sweep.selection, sweep.training, training, folds, seed]
      outs: ["data/results/sweep-${item}.parquet"]

  published:
    desc: Run the paper's experiments with its own settings
    cmd: python -m pipeline.published
    deps:
      - data/pairs.parquet
      - data/features/lexical.parquet
      - data/features/syntactic.parquet
      - data/features/semantic.parquet
      - data/features/distributional.parquet
      - published.yaml
      - pipeline/dataset.py
      - pipeline/published.py
      - pipeline/results.py
      - pipeline/select.py
      - parecido/learning
    params: [sweep.families, sweep.training, training, seed]
    outs: [data/results/published.parquet]

  protocol:
    desc: Run the paper's entailment protocol
    cmd: python -m pipeline.protocol
    deps:
      - data/pairs.parquet
      - data/features/lexical.parquet
      - data/features/syntactic.parquet
      - data/features/semantic.parquet
      - data/features/distributional.parquet
      - pipeline/dataset.py
      - pipeline/protocol.py
      - pipeline/results.py
      - parecido/learning
    params: [protocol, classifiers, "selection.${protocol.selection}", sweep.families, training, seed]
    outs: [data/results/protocol.parquet]

  baselines:
    desc: Score the simple systems that the models must beat
    cmd: python -m pipeline.baselines
    deps:
      - data/pairs.parquet
      - data/features/containment.parquet
      - data/features/contextual.parquet
      - pipeline/baselines.py
      - pipeline/dataset.py
      - pipeline/results.py
      - parecido/learning
    params: [baselines, training]
    outs: [data/results/baselines.parquet]

  classify:
    foreach: ${models}
    do:
      desc: Fit a model's entailment classifiers
      cmd: python -m pipeline.classify ${key}
      deps: [data/pairs.parquet, data/features, pipeline/classify.py, pipeline/dataset.py, parecido/learning]
      params:
        - models.${key}
        - classifiers.${item.classifier}
        - selection.${item.classifier_selection}
        - training.${item.training}
        - folds
        - seed
      outs: ["data/heads/${key}"]

  train:
    foreach: ${models}
    do:
      desc: Fit a model's regressor, and write its folder and card
      cmd: python -m pipeline.train ${key}
      deps:
        - data/pairs.parquet
        - data/features
        - data/heads/${key}
        - pipeline/dataset.py
        - pipeline/results.py
        - pipeline/train.py
        - parecido/card.py
        - parecido/folder.py
        - parecido/learning
        - parecido/training.py
      params:
        - models.${key}
        - regressors.${item.regressor}
        - classifiers.${item.classifier}
        - selection.${item.selection}
        - training.${item.training}
        - corpora
        - encoders
        - folds
        - seed
      outs:
        - models/${key}
        - data/results/model-${key}.parquet
        - data/results/out-of-fold-${key}.parquet
        - reports/selection/model-${key}.json: {cache: false}

  evaluate:
    foreach: ${models}
    do:
      desc: Write a model's metrics, submission files and plots
      cmd: python -m pipeline.evaluate ${key}
      deps:
        - data/pairs.parquet
        - data/results/model-${key}.parquet
        - pipeline/evaluate.py
        - pipeline/results.py
        - parecido/corpora/assin.py
        - parecido/learning/metrics.py
      params: ["models.${key}.test"]
      outs: ["reports/predictions/${key}"]
      metrics:
        - reports/metrics/${key}.json: {cache: false}
      plots:
        - reports/plots/${key}-similarity.csv:
            {cache: false, template: scatter, x: gold, y: predicted, x_label: gold similarity, y_label: predicted similarity}
        - reports/plots/${key}-entailment.csv:
            {cache: false, template: confusion, x: predicted, y: gold, x_label: predicted label, y_label: gold label}

  leaderboard:
    desc: Write the leaderboard, and the tables beside published figures
    cmd: python -m pipeline.leaderboard
    deps:
      - data/pairs.parquet
      - data/results
      - reports/best.csv
      - published.yaml
      - pipeline/leaderboard.py
      - pipeline/results.py
      - parecido/learning/metrics.py
    params: [corpora, models, sweep, training, seed]
    outs:
      - reports/leaderboard.csv: {cache: false}
      - reports/results.md: {cache: false}

  analyse:
    desc: Ablation, learning curve, selection frequency, errors and feature importance
    cmd: python -m pipeline.analyse
    deps:
      - data/pairs.parquet
      - data/features
      - data/results
      - reports/selection/sweep
      - pipeline/analyse.py
      - pipeline/dataset.py
      - parecido/explanation.py
      - parecido/learning
    params: [analysis, models, "regressors.${analysis.regressor}", sweep.selection, folds, seed]
    outs:
      - reports/analysis: {cache: false}

  report:
    desc: Draw the plots and the HTML report
    cmd: python -m pipeline.report
    deps:
      - benchmarks/results
      - models/${analysis.model}
      - data/results
      - published.yaml
      - reports/analysis
      - reports/leaderboard.csv
      - reports/plots
      - pipeline/figures.py
      - pipeline/leaderboard.py
      - pipeline/report.html.j2
      - pipeline/report.py
      - parecido/explanation.py
    outs:
      - reports/report.html
      - reports/figures: {cache: false}

metrics:
  - reports/metrics/best.json

plots:
  - feature importance of paper:
      template: bar_horizontal_sorted
      x: importance
      y: {reports/analysis/importance-paper.csv: feature}
      x_label: mean absolute Shapley value
      y_label: feature

artifacts:
  paper: {path: models/paper, type: model, desc: "ASAPPpy's official run 3, standardised"}
  buap: {path: models/buap, type: model, desc: BUAP's system for English}
  buap-assin: {path: models/buap-assin, type: model, desc: BUAP's recipe on Portuguese}
  fast: {path: models/fast, type: model, desc: Word alignment with no encoder or parser}
  balanced: {path: models/balanced, type: model, desc: The recommended model}
  english: {path: models/english, type: model, desc: The balanced recipe on SICK}
  assin1-ptbr: {path: data/corpora/assin1-ptbr.parquet, type: dataset, desc: "ASSIN 1, Brazilian Portuguese"}
  assin1-ptpt: {path: data/corpora/assin1-ptpt.parquet, type: dataset, desc: "ASSIN 1, European Portuguese"}
  assin2: {path: data/corpora/assin2.parquet, type: dataset, desc: ASSIN 2}
  sick: {path: data/corpora/sick.parquet, type: dataset, desc: SICK}
  everyday: {path: data/corpora/everyday.parquet, type: dataset, desc: Model-labelled everyday text}
