__host__ __device__ int tile_size() { return 32; }

int tiles(int length);

int main() { return tiles(64) != 2; }
