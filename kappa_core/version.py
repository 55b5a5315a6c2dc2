"""The release that reports cite."""

VERSION = "0.1.0"
