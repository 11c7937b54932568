#include "c.cuh"

int main() {
  set_gain(2);
  run(0);
}
