"""Fetch an encoder at its pinned revision, and export it for scoring."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from parecido.errors import ParecidoError
from parecido.files import written_whole
from parecido.resources.encoder_export import SOURCE_FILES, export_encoder
from pipeline.stage import RESOURCES, run, with_opt_in


def main(name: str) -> None:
    encoder = with_opt_in("encoders")[name]
    try:
        files = [hf_hub_download(encoder["model"], file, revision=encoder["revision"]) for file in SOURCE_FILES]
    except (OSError, ValueError) as error:
        raise ParecidoError(
            f"Could not get {', '.join(SOURCE_FILES)} of {encoder['model']} at {encoder['revision']}: "
            f"{error}\nCheck encoders.{name} in params.yaml, or set HF_HOME to a cache that holds them."
        ) from None
    with written_whole(RESOURCES / "encoders" / name) as folder:
        export_encoder(Path(files[0]).parent, encoder["layers"], folder)


if __name__ == "__main__":
    run(main)
