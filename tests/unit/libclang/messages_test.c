/* A new libclang may word its messages anew, so each is provoked in the one that is linked. */
#include "analysis/extract/dialect/messages.h"
#include "tests/unit/check.h"

#include <clang-c/Index.h>

#define SPECIFIERS                                                                                           \
  "#define __host__ __attribute__((host))\n#define __device__ __attribute__((device))\n"                     \
  "#define __global__ __attribute__((global))\n#define __shared__ __attribute__((shared))\n"                 \
  "#define __constant__ __attribute__((constant))\n"

static const struct {
  ProblemKind kind;
  const char *source;
} samples[] = {
    {PROBLEM_MISSING_HEADER, "#include <absent.h>"},
    {PROBLEM_UNCLOSED_BRACE, "void f() {"},
    {PROBLEM_UNCLOSED_PARENTHESIS, "int n = (1;"},
    {PROBLEM_MISSING_SEMICOLON, "void f() { int n = 1 }"},
    {PROBLEM_SYNTAX, "int n = ;"},
    {PROBLEM_SYNTAX, "#if 1"},
    {PROBLEM_CLASHING_SPECIFIERS, "float void f();"},
    {PROBLEM_UNDECLARED_NAME, "int n = absent;"},
    {PROBLEM_UNDECLARED_TEMPLATE, "absent<int> n;"},
    {PROBLEM_UNKNOWN_TYPE, "absent n;"},
    {PROBLEM_NO_MEMBER, "struct S {} s; int n = s.absent;"},
    {PROBLEM_NO_MEMBER, "struct S {}; S::absent n;"},
    {PROBLEM_MACRO_ARGUMENT_COUNT, "#define ONE(a) a\nint n = ONE(1, 2);"},
    {PROBLEM_ARGUMENT_COUNT, "int (*f)(int); int g() { return f(); }"},
    {PROBLEM_NO_MATCHING_FUNCTION, "int f(int); int n = f();"},
    {PROBLEM_CANDIDATE, "int f(int); int n = f();"},
    {PROBLEM_WRONG_TYPE, "int *p = 1.5;"},
    {PROBLEM_INVALID_OPERANDS, "int n = 1.5 % 2;"},
    {PROBLEM_AMBIGUOUS, "int f(long); int f(short); int n = f(1);"},
    {PROBLEM_ARGUMENT_NOT_CONSTANT, "template <int> struct S {}; int n; S<n> s;"},
    {PROBLEM_UNRESOLVED_OVERLOAD, "int f(int); int f(long); void g() { f; }"},
    {PROBLEM_REDECLARED_AS_OTHER_KIND, "int n; void n();"},
    {PROBLEM_REDECLARED_WITH_OTHER_TYPE, "extern int n; float n;"},
    {PROBLEM_REDECLARED_AS_KERNEL, "void f(); __global__ void f();"},
    {PROBLEM_REDECLARED_AS_KERNEL, "__global__ void f(); void f();"},
    {PROBLEM_REDECLARED_FOR_OTHER_SIDE, "__device__ void f(); __host__ __device__ void f();"},
    {PROBLEM_DYNAMIC_INITIALIZER, "__device__ int f(); __constant__ int n = f();"},
    {PROBLEM_DROPPED_SPACE, "void f() { __constant__ int n; }"},
    {PROBLEM_DROPPED_SHARED, "void f() { __shared__ int n; }"},
    {PROBLEM_INLINE_VARIABLE, "inline int n;"},
    {PROBLEM_CANDIDATE_FOR_DEVICE, "__device__ void f(); void g() { f(); }"},
    {PROBLEM_CANDIDATE_FOR_HOST, "void f(); __device__ void g() { f(); }"},
    {PROBLEM_IMPLICIT_CANDIDATE_FOR_DEVICE,
     "struct A { __device__ A(); }; struct B { A a; }; void f() { B b; }"},
    {PROBLEM_IMPLICIT_CANDIDATE_FOR_HOST,
     "struct A { A(); }; struct B { A a; }; __device__ void f() { B b; }"},
    {PROBLEM_NEAR_DECLARATION, "struct S { __device__ void f(); }; void S::f() {}"},
    {PROBLEM_WRONG_SIDE, "void f(); __device__ void g() { auto p = &f; }"},
    {PROBLEM_INSTANTIATED_HERE, "template <class T> void f() { T::absent(); } void g() { f<int>(); }"},
    {PROBLEM_EXPANDED_FROM, "#define BAD (1.5 % 2)\nint n = BAD;"},
    {PROBLEM_TOLERATED, "void f() {\n#pragma unroll\nint n; }"},
    {PROBLEM_TOLERATED, "int n; __device__ int f() { return n; }"},
    {PROBLEM_TOLERATED, "void f(); __host__ __device__ void g() { f(); } __global__ void k() { g(); }"},
    {PROBLEM_TOLERATED, "int __restrict__ n;"},
    {PROBLEM_TOLERATED, "__device__ void f() { __shared__ int n = 1; }"},
    {PROBLEM_TOLERATED, "int n{1.5};"},
    {PROBLEM_TOLERATED, "void f(int n) { int a[n] = {1}; }"},
    {PROBLEM_TOLERATED, "void f() { register int n; }"},
};

static bool has_kind(CXDiagnosticSet diagnostics, ProblemKind kind) {
  bool is_found = false;
  for (unsigned i = 0; diagnostics && i < clang_getNumDiagnosticsInSet(diagnostics); i++) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(diagnostics, i);
    CXString message = clang_getDiagnosticSpelling(diagnostic);
    is_found |= classify_message(clang_getCString(message)) == kind ||
                has_kind(clang_getChildDiagnostics(diagnostic), kind);
    clang_disposeString(message);
  }
  return is_found;
}

static void each_message_gets_its_kind(void **state) {
  const char *options[] = {"-xcuda",     "--cuda-device-only", "-nocudainc",
                           "-nocudalib", "-std=c++17",         "-Wpre-c++17-compat"};
  CXIndex index = clang_createIndex(0, 0);
  int misread = 0;
  for (size_t i = 0; i < COUNT_OF(samples); i++) {
    const char *text = arena_printf(&arena, SPECIFIERS "%s\n", samples[i].source);
    CXTranslationUnit unit = clang_parseTranslationUnit(
        index, "a.cu", options, COUNT_OF(options), &(struct CXUnsavedFile){"a.cu", text, strlen(text)}, 1, 0);
    assert_non_null(unit);
    if (!has_kind(clang_getDiagnosticSetFromTU(unit), samples[i].kind)) {
      print_error("misread: %s\n", samples[i].source);
      misread++;
    }
    clang_disposeTranslationUnit(unit);
  }
  clang_disposeIndex(index);
  assert_int_equal(misread, 0);
}

RUN(TEST(each_message_gets_its_kind))
