"""What build.py runs once the checkout is set up."""

import sys

from . import wheels


def main(step: str) -> None:
    # First, because it compiles the catalogues that the other steps load.
    own_wheel = wheels.build_own()

    from . import checks, runtime, serve, site

    site.write(runtime.assets([own_wheel, *wheels.download("runtime")]))
    print("Built dist/site/ and dist/kappa.html", flush=True)
    if step == "serve":
        serve.until_stopped()
    elif step == "test":
        checks.run_all()


if __name__ == "__main__":
    main(sys.argv[1])
