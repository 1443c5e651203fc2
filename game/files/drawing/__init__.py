"""Pictures and pages as SVG and HTML, for exports, notebooks and worksheets. No pygame."""
