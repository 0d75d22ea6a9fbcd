"""The report: one offline page that shows what fails, where and how often."""
