#include "stats.cuh"

int main() {
  count();
  return stats::detail::hits != 4;
}
