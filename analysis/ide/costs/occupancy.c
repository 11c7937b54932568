#include "analysis/ide/costs/occupancy.h"

enum { WARP = 32, MOST_THREADS = 1024, REGISTERS = 65536, REGISTER_STEP = 256, KIB = 1024 };

typedef struct {
  uint32_t architecture, warps, blocks, shared_kibibytes;
  uint32_t barriers; /* 0 where they set no limit */
} Multiprocessor;

static const Multiprocessor multiprocessors[] = {
    {50, 64, 32, 64, 0},    {52, 64, 32, 96, 0},    {53, 64, 32, 64, 0},    {60, 64, 32, 64, 0},
    {61, 64, 32, 96, 0},    {62, 64, 32, 64, 0},    {70, 64, 32, 96, 0},    {72, 64, 32, 96, 0},
    {75, 32, 16, 64, 0},    {80, 64, 32, 164, 0},   {86, 48, 16, 100, 0},   {87, 48, 16, 164, 0},
    {89, 48, 24, 100, 0},   {90, 64, 32, 228, 64},  {100, 64, 32, 228, 64}, {101, 48, 24, 228, 24},
    {103, 64, 32, 228, 64}, {110, 48, 24, 228, 24}, {120, 48, 24, 100, 24}, {121, 48, 24, 100, 24}};

static uint64_t rounded_up(uint64_t number, uint64_t step) {
  return (number + step - 1) / step * step;
}

/* The register file is split among the schedulers, and a warp's registers lie in one part. */
static uint64_t blocks_by_registers(const Multiprocessor *chip, uint32_t registers, uint32_t warps) {
  uint64_t parts = chip->architecture == 60 ? 2 : 4,
           for_a_warp = rounded_up((uint64_t)registers * WARP, REGISTER_STEP);
  return for_a_warp ? REGISTERS / parts / for_a_warp * parts / warps : UINT32_MAX;
}

static uint64_t blocks_by_shared_memory(const Multiprocessor *chip, uint64_t bytes) {
  bool keeps_some_for_itself = chip->architecture >= 80;
  bytes = keeps_some_for_itself ? rounded_up(bytes + KIB, 128) : rounded_up(bytes, 256);
  return bytes ? (uint64_t)chip->shared_kibibytes * KIB / bytes : UINT32_MAX;
}

Occupancy occupancy_of(Arena *arena, const KernelCost *kernel, Architecture architecture, uint32_t threads,
                       uint32_t dynamic_shared) {
  const Multiprocessor *chip = multiprocessors;
  while (chip < multiprocessors + COUNT_OF(multiprocessors) && chip->architecture != architecture.number)
    chip++;
  if (chip == multiprocessors + COUNT_OF(multiprocessors) || !threads)
    return (Occupancy){0};
  uint32_t warps = (uint32_t)(rounded_up(threads, WARP) / WARP);
  const struct {
    const char *name;
    uint64_t blocks;
  } limits[] = {
      {"threads", threads > MOST_THREADS ? 0 : chip->warps / warps},
      {"blocks", chip->blocks},
      {"registers", blocks_by_registers(chip, kernel->registers, warps)},
      {"shared memory", blocks_by_shared_memory(chip, (uint64_t)kernel->shared + dynamic_shared)},
      {"barriers", chip->barriers && kernel->barriers ? chip->barriers / kernel->barriers : UINT32_MAX}};
  Occupancy occupancy = {.blocks = UINT32_MAX, .most_warps = chip->warps};
  for (size_t i = 0; i < COUNT_OF(limits); i++)
    occupancy.blocks = limits[i].blocks < occupancy.blocks ? (uint32_t)limits[i].blocks : occupancy.blocks;
  for (size_t i = 0; i < COUNT_OF(limits); i++)
    if (limits[i].blocks == occupancy.blocks)
      PUSH(arena, occupancy.limits, limits[i].name);
  occupancy.warps = occupancy.blocks * warps;
  return occupancy;
}

uint32_t occupancy_percentage(Occupancy occupancy) {
  return occupancy.most_warps ? (100 * occupancy.warps + occupancy.most_warps / 2) / occupancy.most_warps : 0;
}
