//===- Drafts.h - Edited files, before they are written -------------------===//

#pragma once

#include "analyzer/advice/rewrite/Rewrite.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/driver/SourceTexts.h"

namespace offload::driver {

struct Draft {
  std::string Original, Text;
  std::vector<result::Edit> Edits; ///< The last that were applied.
};
/// By absolute path.
using Drafts = std::map<std::string, Draft>;

/// Applies \p Edits to the drafts of their files, and reads those that have none yet. Ports and
/// fixes both reach a file this way.
llvm::Error applyEdits(llvm::ArrayRef<result::Edit> Edits, Drafts &Files);

/// The files that were asked for or edited, and the headers among them, so that the copy builds.
llvm::Expected<Drafts> makeDrafts(const Project &Opened, llvm::ArrayRef<Summary> Summaries,
                                  const advice::Rewrite &Port);

SourceTexts editedTexts(const Drafts &Files);

/// Parses the edited files with OpenMP on.
llvm::Error checkCompiles(Project Opened, const Drafts &Files);

/// Checks every file before it writes the first. Only \p Force replaces one with other contents.
llvm::Error saveDrafts(const Drafts &Files, llvm::StringRef Output, bool Force);

} // namespace offload::driver
