// In a file of its own, so that a Content-Security-Policy need not allow inline scripts.
document.documentElement.className = "scripted";
try {
  document.documentElement.dataset.theme = localStorage.mode ?? "auto";
} catch {} // the reader has turned storage off
