struct Grid {
    int width;
    __device__ int cells() const { return width * width; }
};

int main()
{
    Grid grid = {4};
    const int count = grid.cells(); // expect: execution-space
    return count != 16;
}
