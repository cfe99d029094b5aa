//===- Drafts.h - The rewritten files, before they are written ------------===//

#pragma once

#include "analyzer/advice/rewrite/Patch.h"
#include "analyzer/advice/rewrite/Rewrite.h"
#include "analyzer/driver/Pipeline.h"

namespace offload::driver {

struct Draft {
  std::string Original;
  std::vector<result::Edit> Edits;

  std::string text() const { return advice::rewrite::applyEdits(Original, Edits); }
};
using Drafts = std::map<std::string, Draft>;

/// The files that were asked for or edited, and the headers among them, so that the copy builds.
llvm::Expected<Drafts> makeDrafts(const Project &Opened, llvm::ArrayRef<Summary> Summaries,
                                  const advice::Rewrite &Port);

/// Analyses the result like any other offloaded program, which checks the port independently. For
/// each defect, gives the loop of \p Port that is nearest to it, and what is wrong.
llvm::Expected<std::vector<Remark>> findFaultyLoops(Project Opened, const Drafts &Files,
                                                    const advice::Rewrite &Port);

/// Checks every file before it writes the first.
llvm::Error saveDrafts(const Drafts &Files, llvm::StringRef Output);

} // namespace offload::driver
