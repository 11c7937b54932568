#include "c.cuh"

int main() {
  Sim s;
  s.sync();
  s.step();
}
