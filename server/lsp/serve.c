#include "server/lsp/serve.h"
int serve(const ServeOptions *options) {
  return 2;
}
