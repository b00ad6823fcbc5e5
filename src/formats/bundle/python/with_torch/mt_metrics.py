from common.mt_features import mt_features
from with_torch.linear_model import LinearModel
from with_torch.pair_model import main


class Model(LinearModel):
    """Logistic regression on translation metrics."""

    features = staticmethod(mt_features)


if __name__ == "__main__":
    main(Model)
