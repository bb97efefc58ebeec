#!/usr/bin/env bash
# Run the command line, the server and some of the tests on Windows Python, under Wine.
# It needs Debian's wine and wine64, and micromamba. FOLDER keeps the Windows Python for the next time.
#   tests/wine.sh FOLDER [pytest's arguments]
set -euo pipefail
folder=$(realpath -m "${1:?Name a folder to work in.}")
shift
cd "$(dirname "$0")/.."
win="$folder/win"
export WINEPREFIX="$folder/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n"  # NumPy needs the real ucrtbase.

if [ ! -e "$folder/ready" ]; then
  micromamba create -q -y -p "$win" --platform win-64 -c conda-forge python=3.12
  # pip judges a requirement's markers by this machine, so the two that only Windows needs are named.
  .venv/bin/python -m pip install -q --no-compile --target "$win/Lib/site-packages" --platform win_amd64 \
    --python-version 3.12 --only-binary=:all: -r requirements.txt colorama tzdata \
    pytest scikit-learn openpyxl markdown-it-py openxml-audit
  rm -f "$win/DLLs/_wmi.pyd"  # Wine 8 lacks a call that it makes.
  WINEDLLOVERRIDES="mscoree,mshtml=" wine winecfg -v win10
  touch "$folder/ready"
fi
export WINEPATH="Z:$win/Library/bin"  # Wine shows the whole disk as Z:.

# Its output must be a pipe. Wine's own programs may keep that open, so nothing waits for its end.
windows_python() { wine "$win/python.exe" "$@" </dev/null > >(cat) 2>&1; }
trap 'wineserver -k || true' EXIT

for ending in txt html svg xlsx docx pptx json; do
  windows_python -m id3 solve sample_data/marry.csv -o "Z:$folder/解答.$ending"
  test -s "$folder/解答.$ending"
done
windows_python -c "
from tests.serving import Server, fetch
with Server() as server:
    print('The server answers:', fetch(server.url).status)"
[ $# -gt 0 ] || set -- tests/engine/test_books.py tests/saving tests/room tests/command tests/tutor/homework \
  tests/lab/test_{check_program,command}.py
# Wine 8 cannot load the libraries that read workbooks and draw PNG, and nothing is installed as a command.
beyond="character_in_a_picture or (any_export and xlsx) or marked_from_its_own_files or called_id3"
windows_python -m pytest -q -p no:cacheprovider -k "not ($beyond)" "$@"
