#!/usr/bin/env bash
# Plays Debian's blobwars, starfighter and flare-game without a display, with SDL alone and with the
# library preloaded. It needs them and ImageMagick. Takes the folder that meter.c was built in, and
# leaves each run's last frame in its `pictures`.
set -euo pipefail
built=$1
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy
unset "${!XDG_@}"
mkdir -p "$built/pictures"

# Takes the picture's name, what to preload, and the command. Prints the figures of the best of three runs.
play() {
    for _ in 1 2 3; do
        rm -rf "${HOME:?}"/{*,.[!.]*}
        install -D /dev/stdin "$HOME/.local/share/flare/saves/empyrean/1/avatar.txt" \
            <<<$'name=Bob\nclass=Brute,\noption=male,head_short,0\nxp=0\nbuild=1,1,1,1\nspawn=maps/perdition_harbor.txt,22,21'
        METER_PICTURE=$built/pictures/$1.bmp timeout 60 env LD_PRELOAD="$built/sdl2-meter.so $2" "${@:3}" 2>&1 | grep ^metered
    done | sort -nk3 | sed -n '1s/metered //p'
}

# Takes the frames to time, the keys to press, the game and its arguments.
row() {
    export METER_FRAMES=$1 METER_KEYS=$2
    local alone preloaded apart
    alone=$(play "$3-sdl" "" "/usr/games/$3" "${@:4}")
    preloaded=$(play "$3-rasterbob" "$built/lib/librasterbob_sdl2.so" "/usr/games/$3" "${@:4}")
    apart=$(convert "$built/pictures/$3"-{sdl,rasterbob}.bmp -compose difference -composite -separate \
        -evaluate-sequence max -format '%[fx:round(maxima * 255)]' info:)
    awk '{ printf "| %s | %d | %d | %d | %.1f | %.1f | %d |\n", $1, $2, $3, $6, $3 / $6, $4 / $7, $8 }' \
        <<<"$3 $alone $preloaded $apart"
}

echo "| Game | Calls a frame | SDL 2, µs | Preloaded, µs | Ratio | With the game's own work | Levels apart |"
echo "|---|--:|--:|--:|--:|--:|--:|"
row "1000 1300" "300:Space 500:Space 600:Space 700:Space 800:Space 900:Space 1020:Right 1040:Right 1100:Right" \
    blobwars -map data/grasslands1 -noaudio
row "1500 1800" "600:Space" starfighter -noaudio
row "50 350" "" flare --no-audio --renderer=sdl --load-slot=1 --mods=fantasycore,empyrean_campaign
