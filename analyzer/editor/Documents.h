//===- Documents.h - The open buffers, and keeping their analyses fresh ---===//

#pragma once

#include "analyzer/editor/Jobs.h"

#include "llvm/Support/Chrono.h"

namespace offload::editor {

struct Document {
  Buffer Shown;
  std::optional<int64_t> Version;
  llvm::json::Array FromClangd; ///< Its last diagnostics.
  llvm::json::Object Ours;      ///< Annotations of this very text; empty until they are ready.

  uint64_t Generation = 0; ///< Of the analysis that may fill Ours.
  Jobs::Ticket Running = 0;
  bool AwaitsPlugin = false;
};

/// Every call must hold the mutex that the constructor is given.
class Documents {
public:
  struct Setup {
    std::string Folder; ///< Ours alone, for as long as the launcher runs.
    std::string BuildPath;
    bool HasPlugin = false;
  };
  /// \p Analysed is called, under \p Guard, when a document has new annotations.
  Documents(Setup Config, std::mutex &Guard, std::function<void(Document &)> Analysed);

  std::string Encoding = "utf-16";

  Document *find(llvm::StringRef Uri);
  void open(llvm::StringRef Uri, llvm::StringRef Text, std::optional<int64_t> Version);
  void change(Document &Changed, const llvm::json::Array &Changes, std::optional<int64_t> Version);
  void close(Document &Closed);
  /// clangd has parsed the text, so the plugin has had its turn.
  void parsed(Document &Subject);
  /// Analyses every document again, if \p Always or if a file that they depend on has changed.
  void refresh(bool Always);
  /// Calls \p Then, under the mutex, with the job's answer, unless the text has changed by then.
  void offload(const Document &Subject, int64_t Loop, Jobs::Finished Then);
  void cancelAll() { Background.cancel(std::nullopt); }

private:
  Request requestFor(const Document &Subject) const;
  void analyse(Document &Subject);
  void withdrawRequest(const Document &Subject) const;
  void watch(const llvm::json::Array *Files);

  Setup Config;
  std::mutex &Guard;
  std::function<void(Document &)> Analysed;
  llvm::StringMap<Document> ByFile;
  llvm::StringMap<llvm::sys::TimePoint<>> Watched;
  uint64_t Generations = 0;
  /// The first job builds the project's summaries, and no edit cancels it.
  enum class Summaries : uint8_t { Missing, Building, Built } Project = Summaries::Missing;
  Jobs Background;
};

} // namespace offload::editor
