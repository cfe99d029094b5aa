//===- Help.h - The option tables, for people and for shells --------------===//

#pragma once

#include "analyzer/driver/Options.h"

#include "llvm/Support/raw_ostream.h"

namespace offload::driver {

void printHelp(Subcommand Action, llvm::raw_ostream &Out);
void printManPage(llvm::raw_ostream &Out);
void printBashCompletion(llvm::raw_ostream &Out);

} // namespace offload::driver
