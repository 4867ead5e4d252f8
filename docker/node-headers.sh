# Puts the headers that came with the Node on the PATH where node-gyp looks, so that a native addon needs no download.
cache=/home/agent/.cache/node-gyp/$(node --print process.versions.node)
mkdir -p "$cache"
ln -sfn "$(dirname "$(command -v node)")/../include" "$cache/include"
# node-gyp downloads them again if this number is below its own.
echo 99 >"$cache/installVersion"
