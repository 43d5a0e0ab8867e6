// Package app is the root of the program: the command in obadi, and under
// internal the store, the jobs and the portal. Nothing outside it imports it.
package app
