#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Its own python3 is left alone.
set -euo pipefail
source_folder=$(cd "$(dirname "$0")" && pwd)
[ -f "$source_folder/requirements.txt" ] || source_folder=/autograder/source
# Outside the source folder, because programs may run as a user who cannot read that.
home=${FAIRDEAL_HOME:-/opt/fairdeal}

for python in python3.14 python3.13 python3.12 python3.11 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
        "$python" -m venv --clear "$home/venv" 2>/dev/null; then
        found=$python
        break
    fi
done

if [ -z "${found:-}" ]; then
    apt-get update
    apt-get install --yes python3-venv libseccomp2
    python3 -m venv "$home/tools"
    "$home/tools/bin/pip" install uv
    rm -rf "$home/venv"
    UV_PYTHON_INSTALL_DIR="$home/python" "$home/tools/bin/uv" venv --seed --python 3.13 "$home/venv"
fi

"$home/venv/bin/python" -m pip install --requirement "$source_folder/requirements.txt"
chmod -R a+rX "$home"
