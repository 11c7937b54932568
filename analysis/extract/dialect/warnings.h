/* The warnings of clang's that are nearly always right. */
#pragma once

#define FLOW_WARNINGS "-Wuninitialized -Wreturn-type -Winfinite-recursion"
#define TRUSTED_WARNINGS                                                                                     \
  FLOW_WARNINGS                                                                                              \
  " -Wformat -Wformat-insufficient-args -Wformat-extra-args -Wparentheses -Wreturn-stack-address "           \
  "-Wunused-comparison -Wunsequenced -Wsizeof-array-argument -Wsizeof-pointer-memaccess "                    \
  "-Wsizeof-pointer-div -Wmismatched-new-delete "                                                            \
  "-Wdivision-by-zero -Wshift-count-overflow -Wstring-compare -Wfree-nonheap-object"
/* Those bring these along: an error that nvcc accepts, and a guess. */
#define UNWANTED_WARNINGS "-Wno-return-mismatch -Wno-sometimes-uninitialized"
