//===- ManualMain.cpp - Writes the man page and completion for an install -===//

#include "analyzer/driver/Help.h"

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: offload-manual MAN-PAGE COMPLETION\n";
    return 2;
  }
  std::error_code Failure;
  llvm::raw_fd_ostream Page(argv[1], Failure);
  if (!Failure) {
    offload::driver::printManPage(Page);
    llvm::raw_fd_ostream Completion(argv[2], Failure);
    if (!Failure)
      offload::driver::printBashCompletion(Completion);
  }
  if (Failure)
    llvm::errs() << Failure.message() << '\n';
  return Failure ? 2 : 0;
}
