//===- Sources.h - The syntax of a project's files, parsed when asked for -===//

#pragma once

#include "analyzer/frontend/commands/Command.h"
#include "analyzer/ir/Code.h"
#include "analyzer/ir/Syntax.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace offload::frontend {

/// \p Units were made by \p Commands, and both must outlive the result. The other arguments are as
/// for summarize().
std::unique_ptr<ir::Syntax> openSources(llvm::ArrayRef<Command> Commands,
                                        llvm::ArrayRef<ir::Unit> Units, llvm::StringRef StandIns,
                                        llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace offload::frontend
