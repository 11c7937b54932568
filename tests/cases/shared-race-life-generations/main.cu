#include <cstdlib>
#include <iostream>
template <typename Status> void verifyCall(Status s, const char *text)
{
    if (s) { std::cerr << text << " returned " << static_cast<int>(s) << std::endl; std::abort(); }
}
#define SAFE(x) verifyCall((x), #x)

constexpr int S = 16;

__global__ void life(unsigned char *board, int generations)
{
    __shared__ unsigned char cell[S][S];
    const int x = threadIdx.x, y = threadIdx.y;
    cell[y][x] = board[y * S + x];
    __syncthreads();
    for (int g = 0; g < generations; ++g) {
        int around = 0;
        for (int dy = S - 1; dy <= S + 1; ++dy)
            for (int dx = S - 1; dx <= S + 1; ++dx) around += cell[(y + dy) % S][(x + dx) % S];
        const bool alive = around == 3 || (around == 4 && cell[y][x]);
        cell[y][x] = alive; // expect: shared-race
        __syncthreads();
    }
    board[y * S + x] = cell[y][x];
}

int main()
{
    unsigned char h[S][S] = {}, *d;
    h[4][3] = h[4][4] = h[4][5] = 1;
    SAFE(cudaMalloc(&d, sizeof h));
    SAFE(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice));
    life<<<1, dim3(S, S)>>>(d, 5);
    SAFE(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    return !(h[3][4] && h[4][4] && h[5][4] && !h[4][3]);
}
