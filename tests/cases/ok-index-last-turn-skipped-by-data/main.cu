struct Levels { int count[20], start[20]; };
__device__ Levels levels;
__global__ void measure(int *out) {
    for (int level = 0; level < 20; level++)
        if (levels.count[level]) out[level] = levels.start[level + 1] - levels.start[level];
}
void upload(const Levels &given) { cudaMemcpyToSymbol(levels, &given, sizeof given); }
