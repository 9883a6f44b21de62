# docs/pipeline.md explains every key.
seed: 7
folds: 3

corpora:
  assin1-ptbr:
    language: pt
    path: data/raw/assin1
    files: {train: assin-ptbr-train.xml, dev: assin-ptbr-dev.xml, test: assin-ptbr-test.xml}
    sizes: {train: 2500, dev: 500, test: 2000}
  assin1-ptpt:
    language: pt
    path: data/raw/assin1
    files: {train: assin-ptpt-train.xml, dev: assin-ptpt-dev.xml, test: assin-ptpt-test.xml}
    sizes: {train: 2500, dev: 500, test: 2000}
  assin2:
    language: pt
    path: data/raw/assin2
    files: {train: assin2-train-only.xml, dev: assin2-dev.xml, test: assin2-test.xml}
    sizes: {train: 6500, dev: 500, test: 2448}
    report_unseen: true
  sick:
    language: en
    path: data/raw/sick
    files: {train: SICK_train.txt, dev: SICK_trial.txt, test: SICK_test_annotated.txt}
    sizes: {train: 4500, dev: 500, test: 4927}
  everyday:
    language: pt
    path: data/everyday
    files: {test: pairs.tsv}
    sizes: {test: 200}
    credit: written for Parecido, model-labelled
    licence: MIT

training:
  assin1: {assin1-ptbr: [train, dev], assin1-ptpt: [train, dev]}
  run1: {assin1-ptbr: [train, dev, test], assin1-ptpt: [train, dev, test], assin2: [train, dev]}
  run2: {assin1-ptbr: [train, dev, test], assin2: [train, dev]}
  run3: {assin2: [train, dev]}
  portuguese: {assin1-ptbr: [train, dev], assin1-ptpt: [train, dev], assin2: [train, dev]}
  sick: {sick: [train, dev]}

# The text that IDF and trained vectors are fitted on: these corpora's train and dev splits, plus HAREM.
text:
  corpora: [assin1-ptbr, assin1-ptpt, assin2, sick]
  harem: true

derive:
  # Its own seed, so that changing the main one analyses no text again.
  seed: 7
  training: portuguese
  rules:
    # Above the scale, so that learners which stop short of their targets still reach its top.
    identical: {pairs: 600, similarity: 5.2}
    unrelated: {pairs: 1200, similarity: 1}
    negated: {pairs: 600, similarity: 3.2}
    antonym: {pairs: 400, similarity: 3.2}
    number: {pairs: 400, similarity: 3.5}
    name: {pairs: 200, similarity: 3.4}
    roles: {pairs: 400, similarity: 3.2}
    reworded: {pairs: 1200, similarity: 4.5}
    leftovers: {pairs: 800, similarity: 4.3}
    one_word_shared: {pairs: 800, similarity: 1.75}
    one_word_replaced: {pairs: 800, similarity: 2.4}
    long_identical: {pairs: 40, similarity: 5.2}
    short_identical: {pairs: 500, similarity: 5.2}
    short_unrelated: {pairs: 1000, similarity: 1}

knowledge:
  min_sources: 3

entities: {c1: 0.05, c2: 0.05, max_iterations: 60}

vectors:
  # A set is spacy, node2vec, retrofit, cbow, lsa, one of the paper's five in sources.yaml, or a file in data/vectors/.
  pt:
    fasttext: spacy
    graph: node2vec
    retrofitted: retrofit
    word2vec: cbow
    lsa: lsa
  en:
    context: spacy

vector_settings:
  words: 200000
  min_sources: 2
  node2vec: {size: 64, walks: 10, length: 20}
  retrofit: {rounds: 5}
  cbow: {size: 100, epochs: 20}
  lsa: {size: 200}

encoders:
  small:
    model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    revision: e8f8c211226b894fcb81acc59f3b34ba3efd5f42
    layers: [4, 8, 12]
    licence: Apache-2.0

lexicon:
  pt: {size: 80000, width: 160, min_sources: 2, teacher: small}
  en: {size: 30000, width: 160, min_sources: 2, teacher: small}

selection:
  none: {method: none}
  univariate: {method: univariate, keep: auto}
  model_based: {method: model_based, keep: auto}
  iterative: {method: iterative, keep: auto}
  top40: {method: univariate, keep: 0.4}

# An entry's name is its learner unless it has a `learner` key. Other keys go to scikit-learn.
regressors:
  svr: {C: 2.0, epsilon: 0.3, gamma: 0.006}
  gbr: {n_estimators: 200, learning_rate: 0.05, max_depth: 4, max_features: 0.2, subsample: 0.5}
  rfr: {n_estimators: 100, min_samples_leaf: 5, max_features: 0.25, max_samples: 0.4}
  ridge: {alpha: 10.0}
  logistic: {C: 1.0, max_iter: 500}
  boosting: {max_iter: 150, learning_rate: 0.08, max_leaf_nodes: 15, max_features: 0.15, max_bins: 63, early_stopping: false}
  mlp: {hidden_layer_sizes: [64, 32], alpha: 1.0, max_iter: 50, batch_size: 256}
  blend:
    members:
      boosting: {max_iter: 350, learning_rate: 0.05, max_leaf_nodes: 31, min_samples_leaf: 30, max_features: 0.1, max_bins: 63, early_stopping: false}
      mlp: {hidden_layer_sizes: [64, 32], alpha: 1.0, max_iter: 50, batch_size: 256, copies: 3}
  wide_blend:
    learner: blend
    latent_components: 64
    members:
      boosting: {max_iter: 300, learning_rate: 0.05, max_leaf_nodes: 15, max_features: 0.1, max_bins: 63, early_stopping: false}
      mlp: {hidden_layer_sizes: [64, 32], alpha: 1.0, max_iter: 50, batch_size: 256, copies: 3}
      svr: {C: 1.0, epsilon: 0.3, gamma: 0.002}

classifiers:
  svc: {C: 1.0}
  logistic: {C: 1.0, max_iter: 500}
  boosting: {max_iter: 150, learning_rate: 0.08, max_leaf_nodes: 15, max_features: 0.15, max_bins: 63, early_stopping: false}
  blend:
    members:
      boosting: {max_iter: 200, learning_rate: 0.07, max_leaf_nodes: 15, max_features: 0.15, max_bins: 63, early_stopping: false}
      mlp: {hidden_layer_sizes: [64], alpha: 0.3, max_iter: 40, copies: 2}
  wide_blend:
    learner: blend
    latent_components: 64
    members:
      boosting: {max_iter: 300, learning_rate: 0.05, max_leaf_nodes: 15, max_features: 0.1, max_bins: 63, early_stopping: false}
      mlp: {hidden_layer_sizes: [64, 32], alpha: 1.0, max_iter: 50, batch_size: 256, copies: 2}
      svc: {C: 1.0, gamma: 0.002}

sweep:
  families: [lexical, syntactic, semantic, distributional]
  regressors: [svr, gbr, rfr]
  selection: [none, univariate, model_based, iterative]
  training: [assin1, run1, run2, run3]

# The paper's entailment protocol.
protocol:
  classifiers: [svc, logistic, boosting]
  selection: top40
  choose_on: [run1, run2]
  then_train_on: run3
  folds: 10

baselines:
  training: [portuguese, sick]

models:
  paper:
    language: pt
    training: run3
    test: assin2
    families: [lexical, syntactic, semantic, distributional]
    selection: top40
    regressor: svr
    classifier_families: [containment]
    classifier_selection: model_based
    classifier: svc
  buap:
    language: en
    training: sick
    test: sick
    families: [compositional]
    selection: none
    regressor: logistic
    classifier_selection: model_based
    classifier: svc
  buap-assin:
    language: pt
    training: portuguese
    test: assin2
    families: [compositional]
    selection: none
    regressor: logistic
    classifier_selection: model_based
    classifier: svc
  fast:
    language: pt
    training: portuguese
    test: assin2
    families: [alignment]
    selection: none
    regressor: blend
    classifier_selection: none
    classifier: blend
    balance: 0.5
    derived_weight: 0.5
  balanced:
    language: pt
    training: portuguese
    test: assin2
    families: [alignment, contextual]
    selection: none
    regressor: blend
    classifier_selection: none
    classifier: blend
    balance: 0.5
    derived_weight: 0.5
  english:
    language: en
    training: sick
    test: sick
    families: [alignment, contextual]
    selection: none
    regressor: blend
    classifier_selection: none
    classifier: blend

analysis:
  model: balanced
  regressor: boosting
  families: [lexical, syntactic, semantic, distributional, compositional, alignment, contextual]

# Built only by `make model NAME=best`.
opt_in:
  encoders:
    large:
      model: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
      revision: 4328cf26390c98c5e3c738b4460a05b95f4911f5
      layers: [4, 8, 12]
      licence: Apache-2.0
    inference:
      model: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
      revision: 8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c
      layers: [6, 9, 12]
      licence: MIT; trained on XNLI, which is CC BY-NC 4.0
  models:
    best:
      language: pt
      training: portuguese
      test: assin2
      families: [alignment, contextual, contextual_large, inference]
      selection: none
      regressor: wide_blend
      classifier_selection: none
      classifier: wide_blend
      balance: 0.5
      derived_weight: 0.5
