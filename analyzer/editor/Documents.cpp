#include "analyzer/editor/Documents.h"
#include "analyzer/editor/plugin/Handover.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/Support/LSP/Protocol.h"

namespace offload::editor {

namespace fs = llvm::sys::fs;

static std::string fileOf(llvm::StringRef Uri) {
  const auto Parsed = llvm::expectedToStdOptional(llvm::lsp::URIForFile::fromURI(Uri));
  return Parsed ? frontend::absolutePath(Parsed->file()) : "";
}

static llvm::sys::TimePoint<> changedAt(llvm::StringRef File) {
  fs::file_status Status;
  return fs::status(File, Status) ? llvm::sys::TimePoint<>() : Status.getLastModificationTime();
}

/// A change with no range replaces all of \p Text.
static void applyChange(const llvm::json::Object *Change, llvm::StringRef Encoding,
                        std::string &Text) {
  const llvm::json::Object *Range = Change ? Change->getObject("range") : nullptr;
  const Positions Places(Text, Encoding);
  const size_t Begin = Range ? Places.offsetOf(Range->getObject("start")) : 0;
  const size_t End = Range ? Places.offsetOf(Range->getObject("end")) : Text.size();
  Text.replace(Begin, std::max(Begin, End) - Begin,
               Change ? Change->getString("text").value_or("") : "");
}

Documents::Documents(Setup Config, std::mutex &Guard, std::function<void(Document &)> Analysed)
    : Config(std::move(Config)), Guard(Guard), Analysed(std::move(Analysed)) {}

Document *Documents::find(llvm::StringRef Uri) {
  const auto Found = ByFile.find(fileOf(Uri));
  return Found == ByFile.end() ? nullptr : &Found->second;
}

void Documents::open(llvm::StringRef Uri, llvm::StringRef Text, std::optional<int64_t> Version) {
  if (const std::string File = fileOf(Uri); !File.empty())
    analyse(ByFile[File] = {{File, Uri.str(), Text.str(), Encoding}, Version});
}

void Documents::change(Document &Changed, const llvm::json::Array &Changes,
                       std::optional<int64_t> Version) {
  withdrawRequest(Changed);
  std::string &Text = Changed.Shown.Text;
  for (const llvm::json::Value &Change : Changes)
    applyChange(Change.getAsObject(), Encoding, Text);
  Changed.Version = Version;
  Changed.Ours.clear();
  if (!Config.HasPlugin)
    return analyse(Changed);
  Background.cancel(Changed.Running);
  Changed.Generation = ++Generations;
  Changed.AwaitsPlugin = true;
  Background.prepare();
  std::error_code Ignored; // Without a request there is no answer, and the job parses for itself.
  const llvm::raw_fd_ostream Request(requestPath(Config.Folder, Changed.Shown.File, Text), Ignored);
}

void Documents::withdrawRequest(const Document &Subject) const {
  const std::string Request = requestPath(Config.Folder, Subject.Shown.File, Subject.Shown.Text);
  std::ignore = fs::remove(Request);
  for (const bool OpenMP : {false, true})
    for (const bool OpenACC : {false, true})
      std::ignore = fs::remove(answerPath(Request, OpenMP, OpenACC));
}

void Documents::close(Document &Closed) {
  Background.cancel(Closed.Running);
  withdrawRequest(Closed);
  ByFile.erase(std::string(Closed.Shown.File));
}

void Documents::parsed(Document &Subject) {
  if (Subject.AwaitsPlugin)
    analyse(Subject);
}

Request Documents::requestFor(const Document &Subject) const {
  Request Asked{.Shown = Subject.Shown, .BuildPath = Config.BuildPath};
  for (const auto &[File, Other] : ByFile)
    if (&Other != &Subject)
      Asked.OtherBuffers[File.str()] = Other.Shown.Text;
  return Asked;
}

void Documents::offload(const Document &Subject, int64_t Loop, Jobs::Finished Then) {
  Request Asked = requestFor(Subject);
  Asked.Loop = Loop;
  Background.start(
      Asked, [this, Shown = Subject.Shown, Then = std::move(Then)](llvm::json::Object Answer) {
        const std::scoped_lock Lock(Guard);
        if (const Document *Now = find(Shown.Uri); Now && Now->Shown.Text == Shown.Text)
          Then(std::move(Answer));
      });
}

void Documents::analyse(Document &Subject) {
  Background.cancel(Subject.Running);
  Request Asked = requestFor(Subject);
  Asked.Handover = std::exchange(Subject.AwaitsPlugin, false) ? Config.Folder : "";
  Asked.Alone = Project == Summaries::Building;
  const bool Builds = Project == Summaries::Missing;
  if (Builds)
    Project = Summaries::Building;

  Subject.Generation = ++Generations;
  const Jobs::Ticket Started =
      Background.start(Asked, [this, Builds, File = Subject.Shown.File,
                               Generation = Subject.Generation](llvm::json::Object Answer) {
        const std::scoped_lock Lock(Guard);
        watch(Answer.getArray("watch"));
        if (const auto Open = ByFile.find(File);
            Open != ByFile.end() && Open->second.Generation == Generation) {
          Open->second.Ours = std::move(Answer);
          Analysed(Open->second);
        }
        if (!Builds)
          return;
        Project = Summaries::Built;
        for (auto &[OtherFile, Other] : ByFile)
          if (Other.Generation != Generation && !Other.AwaitsPlugin)
            analyse(Other);
      });
  Subject.Running = Builds ? 0 : Started;
}

void Documents::watch(const llvm::json::Array *Files) {
  if (Files)
    for (const llvm::json::Value &Value : *Files)
      if (const auto File = Value.getAsString(); File && !Watched.contains(*File))
        Watched[*File] = changedAt(*File);
}

void Documents::refresh(bool Always) {
  bool Changed = Always;
  for (auto &[File, When] : Watched) {
    const llvm::sys::TimePoint<> Now = changedAt(File);
    Changed |= std::exchange(When, Now) != Now;
  }
  for (auto &[File, Document] : ByFile)
    if (Changed && !Document.AwaitsPlugin)
      analyse(Document);
}

} // namespace offload::editor
