#pragma once

#include "library/Session.h"

namespace explorer {

/// Turns a rewrite's calls into the host's callbacks, and pointers into ids.
class HostBridge : public PatternHost, public RewriteListener {
public:
  HostBridge(Session &session, const PatternCallback &onPattern,
             const NativeCallback &onNative, const NoticeCallback &onNotice)
      : session(session), onPattern(onPattern), onNative(onNative),
        onNotice(onNotice) {}

  mlir::LogicalResult matchAndRewrite(int pattern, mlir::Operation *op,
                                      mlir::PatternRewriter &rewriter) override;
  mlir::LogicalResult callNative(const NativeCall &call,
                                 mlir::PatternRewriter &rewriter) override;

  void changed(ChangeKind kind, Node node,
               mlir::ValueRange replacements) override;
  void patternBegan(const PatternInfo &pattern, mlir::Operation *op) override;
  void patternEnded(const PatternInfo &pattern, bool succeeded) override;
  void matchFailed(llvm::StringRef reason) override;

private:
  mlir::LogicalResult conclude(Verdict verdict);
  void notify(const Notice &notice);
  PdlValue toIds(mlir::PDLValue value);
  bool addResult(const PdlValue &value, mlir::PDLValue::Kind expected,
                 mlir::PDLResultList &results);

  Session &session;
  const PatternCallback &onPattern;
  const NativeCallback &onNative;
  const NoticeCallback &onNotice;
};

} // namespace explorer
