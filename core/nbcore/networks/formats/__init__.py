"""Networks in files. Each format's reader fills a `Draft`, which is checked in one place."""
