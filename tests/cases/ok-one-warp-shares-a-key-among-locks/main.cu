__global__ void insert(const unsigned *keys, unsigned *locks, unsigned *out) {
  __shared__ unsigned key[32];
  key[threadIdx.x] = keys[threadIdx.x];
  unsigned hash = 0;
  for (int i = 0; i < 4; i++)
    hash = hash * 31 + key[i];
  if (threadIdx.x == 0) {
    while (atomicCAS(&locks[hash % 64], 0, 1))
      continue;
    out[hash % 64] = hash;
    atomicExch(&locks[hash % 64], 0);
  }
}

void add(const unsigned *keys, unsigned *locks, unsigned *out) { insert<<<1, 32>>>(keys, locks, out); }

int main() {}
