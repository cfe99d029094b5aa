//===- Markdown.h - Keeping text as text in Markdown ----------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::report {

/// One line that reads as \p Text on GitHub and GitLab, in a table too, and holds no markup,
/// link, mention, reference, quick action or workflow command.
std::string escapeMarkdown(llvm::StringRef Text);

/// A fenced block that \p Lines cannot close.
std::string fenced(llvm::StringRef Language, llvm::StringRef Lines);

} // namespace offload::report
