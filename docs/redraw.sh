#!/usr/bin/env bash
# Redraws the manual's pictures. Needs Chromium and its driver on the PATH.
#   docs/redraw.sh [q17|night|speed]...
set -euo pipefail
cd "$(dirname "$0")/.."

photograph() {
  local options=(--headless --disable-gpu --disable-background-networking --hide-scrollbars)
  [[ $EUID != 0 ]] || options+=(--no-sandbox)
  chromium "${options[@]}" --window-size="$2" --screenshot="docs/$1.png" "target/$1.html"
}

(( $# )) || set -- q17 night
for picture; do
  case $picture in
    q17)
      mkdir -p target
      ./braid explain q17 --hiveconf hive.auto.convert.join=false --html target/q17.html
      photograph q17 1300,870
      ;;
    night)
      mvn -B verify -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false -pl src,cli,ql-tests \
        -Dit.test=NightTour
      photograph night 1300,1580
      ;;
    speed)
      mkdir -p target
      ./braid bench tpch --runs 1 --join merge,large-hash --with spark,floor,compile --html target/speed.html
      photograph speed 960,300
      ;;
    *)
      echo "redraw.sh: no picture is called $picture" >&2
      exit 2
      ;;
  esac
done
