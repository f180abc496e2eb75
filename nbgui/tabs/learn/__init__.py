"""The Learn tab: a course of lessons, practice problems and a glossary."""
