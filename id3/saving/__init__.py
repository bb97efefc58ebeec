"""What users keep: versioned JSON for trees and lessons, and links."""
