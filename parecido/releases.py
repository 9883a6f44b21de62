"""Finding a model: a folder, or a release in a Git repository, fetched once through DVC."""

import hashlib
import os
import re
from pathlib import Path

from parecido.errors import ParecidoError, require
from parecido.files import written_whole
from parecido.folder import read_manifest

_REFERENCE = re.compile(r"(?P<repository>.+)#(?P<name>[\w-]+)@(?P<version>v\d+\.\d+\.\d+\S*)")


def locate(model: str | os.PathLike[str]) -> Path:
    reference = _REFERENCE.fullmatch(model) if isinstance(model, str) else None
    if not reference or Path(model).exists():
        return Path(model).expanduser()
    from platformdirs import user_cache_path

    repository, name = reference["repository"], reference["name"]
    repository = str(Path(repository).resolve()) if os.path.isdir(repository) else repository
    cache = Path(os.environ.get("PARECIDO_CACHE") or user_cache_path("parecido"))
    tag = f"{name}@{reference['version']}"
    folder = cache / hashlib.sha256(repository.encode()).hexdigest()[:16] / tag
    if not folder.exists():
        dvc = require("dvc.repo", "share")
        with written_whole(folder) as partial:
            try:
                dvc.Repo.get(repository, f"models/{name}", str(partial), rev=tag)
            # DVC, Git and each kind of storage raise errors with no common base.
            except Exception as error:
                raise ParecidoError(
                    f"Could not fetch {tag}: {error}. Check the repository, the tag and your access to its storage."
                ) from error
            read_manifest(partial)
    return folder
