"""The worst error in the known frequencies of each shape, with modal build's default settings."""

import json
import subprocess
import tempfile
from pathlib import Path

from measure import BUILD
from modal_shapes import KNOWN, STEEL, obj


def main() -> None:
    modal = BUILD / "bin" / "modal"
    print("shape,worst_error_percent,first_hertz")
    with tempfile.TemporaryDirectory() as folder:
        mesh, model = Path(folder, "a.obj"), Path(folder, "a.modal")
        for name, (make, options, known, _) in KNOWN.items():
            mesh.write_text(obj(make()))
            subprocess.run([modal, "build", mesh, "--material", STEEL, *options, "--no-sound", "-o", model], check=True)
            found = json.loads(subprocess.check_output([modal, "info", model, "--json"]))["frequencies"]
            worst = max((100 * (ours / truth - 1) for ours, truth in zip(found, known, strict=False)), key=abs)
            print(f"{name},{worst:.3f},{found[0]:.6g}", flush=True)


if __name__ == "__main__":
    main()
