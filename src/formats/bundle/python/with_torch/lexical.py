from common.lexical_features import lexical_features
from with_torch.linear_model import LinearModel
from with_torch.pair_model import main


class Model(LinearModel):
    """Logistic regression on overlap, alignment and single words."""

    features = staticmethod(lexical_features)


if __name__ == "__main__":
    main(Model)
