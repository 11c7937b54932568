/* Loads each folder's workspace, and keeps it up with the disk and the settings. */
#pragma once
#include "server/lsp/folder.h"

void folders_load(Server *server); /* those that have not been tried */
void folders_reconfigure(Server *server);
void folders_poll(Server *server);
void folders_follow_edits(Server *server);    /* polls those whose guesses an edit has outdated */
void folder_focus(Folder *folder, Path path); /* if it is a file that we analyse */
void folder_allow_nvcc(Folder *folder);       /* for the rest of the session */
