"""The contextual features again, from a larger encoder."""

from parecido.features.contextual import encoder_family

FAMILY = encoder_family("large", "large_encoder", ("pt",))
