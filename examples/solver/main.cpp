#include "solver.h"

#include <cstdio>

int main()
{
    const int cells = 1024;
    configure(cells, 0.1f);
    float middle = simulate(cells, 100);
    std::printf("temperature in the middle: %.2f\n", middle);
    return middle > 0 ? 0 : 1;
}
