from common.nlm_features import multiplied_features
from with_torch.linear_model import LinearModel
from with_torch.pair_model import main


class Model(LinearModel):
    """Logistic regression on each sentence's multiplied word vectors."""

    features = staticmethod(multiplied_features)


if __name__ == "__main__":
    main(Model)
