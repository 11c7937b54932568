__attribute__((weak)) __host__ __device__ int tile_size() { return 16; }

int tiles(int length) { return length / tile_size(); }
