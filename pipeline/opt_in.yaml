# `make model NAME=best` copies this file to opt_in/dvc.yaml, which adds its stages to the pipeline.
vars:
  - ../params.yaml

stages:
  encoder:
    foreach: ${opt_in.encoders}
    do:
      wdir: ..
      cmd: python -m pipeline.encoder ${key}
      deps: [data/checked, pipeline/encoder.py, parecido/resources/encoder_export.py, parecido/resources/encoder_graph.py]
      params: ["opt_in.encoders.${key}"]
      outs: ["data/resources/encoders/${key}"]

  features:
    foreach: {contextual_large: large, inference: inference}
    do:
      wdir: ..
      cmd: python -m pipeline.features ${key}
      deps:
        - data/pairs.parquet
        - data/resources/encoders/${item}
        - data/resources/lexicon
        - pipeline/features.py
        - parecido/features
        - parecido/languages.py
        - parecido/resources
        - parecido/text.py
      outs: ["data/opt_in/${key}.parquet"]

  model:
    foreach: ${opt_in.models}
    do:
      wdir: ..
      cmd:
        - python -m pipeline.classify ${key}
        - python -m pipeline.train ${key}
        - python -m pipeline.evaluate ${key}
      deps:
        - data/pairs.parquet
        - data/features
        - data/opt_in/contextual_large.parquet
        - data/opt_in/inference.parquet
        - pipeline/classify.py
        - pipeline/dataset.py
        - pipeline/evaluate.py
        - pipeline/results.py
        - pipeline/train.py
        - parecido/card.py
        - parecido/learning
        - parecido/training.py
      params:
        - opt_in.models.${key}
        - regressors.${item.regressor}
        - classifiers.${item.classifier}
        - selection
        - training.${item.training}
        - folds
        - seed
      outs:
        - models/${key}
        - data/heads/${key}
        - data/opt_in/model-${key}.parquet
        - data/opt_in/out-of-fold-${key}.parquet
        - reports/predictions/${key}
        - reports/${key}.csv: {cache: false}
        - reports/plots/${key}-entailment.csv: {cache: false}
        - reports/plots/${key}-similarity.csv: {cache: false}
        - reports/selection/model-${key}.json: {cache: false}
      metrics:
        - reports/metrics/${key}.json: {cache: false}

artifacts:
  best: {path: ../models/best, type: model, desc: The most accurate model}
