// Clang's wrapper includes this in every CUDA file, though a toolkit may come without cuRAND.
