# Other people's figures, which the reports set beside ours. `figures` are [Pearson, MSE] by test corpus.

# ASAPPpy (Santos, Alves and Gonçalo Oliveira, 2020). `keep` is the paper's selection size.
asapppy:
  ASSIN 1 with all features:
    - {regressor: svr, training: assin1, method: none, figures: {assin1-ptpt: [0.66, 0.71], assin1-ptbr: [0.67, 0.42]}}
    - {regressor: gbr, training: assin1, method: none, figures: {assin1-ptpt: [0.71, 0.67], assin1-ptbr: [0.70, 0.39]}}
    - {regressor: rfr, training: assin1, method: none, figures: {assin1-ptpt: [0.71, 0.65], assin1-ptbr: [0.71, 0.38]}}
  ASSIN 1 with iterative selection:
    - {regressor: svr, training: assin1, method: iterative, keep: 12, figures: {assin1-ptpt: [0.72, 0.63], assin1-ptbr: [0.71, 0.37]}}
    - {regressor: gbr, training: assin1, method: iterative, keep: 12, figures: {assin1-ptpt: [0.71, 0.66], assin1-ptbr: [0.70, 0.39]}}
    - {regressor: rfr, training: assin1, method: iterative, keep: 12, figures: {assin1-ptpt: [0.72, 0.64], assin1-ptbr: [0.71, 0.38]}}
  ASSIN 2, the official runs and the same with all features:
    - {regressor: svr, training: run1, method: univariate, keep: 27, figures: {assin2: [0.726, 0.58]}}
    - {regressor: svr, training: run2, method: univariate, keep: 27, figures: {assin2: [0.730, 0.58]}}
    - {regressor: svr, training: run3, method: univariate, keep: 27, figures: {assin2: [0.740, 0.60]}}
    - {regressor: svr, training: run1, method: none, figures: {assin2: [0.65, 0.65]}}
    - {regressor: svr, training: run2, method: none, figures: {assin2: [0.66, 0.71]}}
    - {regressor: svr, training: run3, method: none, figures: {assin2: [0.66, 0.85]}}

systems:
  ASAPPpy, 2019:
    assin2: {pearson: 0.740, mse: 0.60}
    assin1-ptbr: {pearson: 0.71}
    assin1-ptpt: {pearson: 0.72}
  IPR, winner of ASSIN 2:
    assin2: {pearson: 0.83, mse: 0.52, macro_f1: 0.88}
  Stilingue, lowest error in ASSIN 2:
    assin2: {mse: 0.39}
  BERTimbau large, 330M parameters:
    assin2: {pearson: 0.852, mse: 0.50, macro_f1: 0.900}
  Deep Learning Brasil ensemble:
    assin2: {pearson: 0.857, mse: 0.45, macro_f1: 0.89}
    assin1-ptbr: {pearson: 0.866}
    assin1-ptpt: {pearson: 0.884}
  Albertina PT-BR, 900M parameters:
    assin2: {pearson: 0.868, accuracy: 0.913}
  BUAP, 2014:
    sick: {pearson: 0.697, spearman: 0.645, mse: 0.528, accuracy: 0.797}
  SemEval 2014's winners (ECNU, Illinois-LH):
    sick: {pearson: 0.828, accuracy: 0.846}
