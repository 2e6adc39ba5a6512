// The Source 2 types that are sent as an unsigned varint and are known to stay within 2^53: handles, ids and enums.
// A type that is not listed is read in the same way, but shown as a decimal string because it might not.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace replaytool::valve {

// clang-format off
inline constexpr auto kNarrowTypes = std::to_array<std::string_view>({
    "AbilityBarType_t", "AbilityID_t", "AnimLoopMode_t", "AnimationAlgorithm_t", "AttachmentHandle_t",
    "BeamClipStyle_t", "BeamType_t", "BloodType", "CBaseVRHandAttachmentHandle", "CEntityHandle",
    "CGameSceneNodeHandle", "CHandle", "CMsgLaneColor", "CSPlayerBlockingUseAction_t", "CSPlayerState", "CSWeaponMode",
    "CSWeaponState_t", "CUtlStringToken", "CavernCrawlMapVariant_t", "CitadelLobbyPlayerSlot_t", "Class_T", "Color",
    "CourierState_t", "DOTACustomHeroPickRulesPhase_t", "DOTATeam_t", "DOTA_HeroPickState", "DOTA_PlayerDraftState",
    "DOTA_SHOP_TYPE", "DamageOptions_t", "DoorState_t", "EAbilityBucketType", "EAbilitySlots_t", "EAttachState_t",
    "ECNYBeastAbility", "ECatStatueState_t", "ECitadelGameMode", "ECitadelMatchMode", "EClimbRopeState_t",
    "ECrowdLevel", "EFireMode_t", "EFlexSlotTypes_t", "EFlightState", "EGameState", "EGuidedBotMatchObjective",
    "EKillTypes_t", "ELashGrappleState", "ELeapState_t", "ELockonState", "EMeleeHold_AttackState",
    "EMeleeHold_AttackType", "EMidStairsLocation_t", "EMiniMapMarkerType_t", "EMinimapHeight", "EModifierValue",
    "ENextAttackDelayReason_t", "EPlayerPlayState", "ERoshanSpawnPhase", "EShowcaseEditorMode", "ESwingState_t",
    "ETeamShowcase_SlotType", "ETelepunchState_t", "ETier3Phase_t", "ETier3State_t", "EViscousBowlingBallState_t",
    "EViscousChargedGunState", "EWeaponSwapState_t", "EntityDisolveType_t", "EntityPlatformTypes_t", "FixAngleSet_t",
    "FowBlockerShape_t", "GuildID_t", "HeroBuildID_t", "HeroID_t", "HitGroup_t", "LeagueID_t", "MaterialModifyMode_t",
    "MedalRank_t", "MoveCollide_t", "MoveType_t", "NPC_STATE", "ObserverMode_t", "PeriodicResourceID_t",
    "PingConfirmationIconType", "PlayerAnimEvent_t", "PlayerConnectedState", "PointWorldTextJustifyHorizontal_t",
    "PointWorldTextJustifyVertical_t", "PointWorldTextReorientMode_t", "PoseController_FModType_t",
    "PrecipitationType_t", "QuestProgress::Reason", "RenderFx_t", "RenderMode_t", "ScoutState_t", "ScreenEffectType_t",
    "ShardSolid_t", "ShatterPanelMode", "ShopItemViewMode_t", "SolidType_t", "SurroundingBoundsType_t",
    "TakeDamageFlags_t", "ValueRemapperHapticsType_t", "ValueRemapperInputType_t", "ValueRemapperMomentumType_t",
    "ValueRemapperOutputType_t", "ValueRemapperRatchetType_t", "WeaponAttackType_t", "WeaponGameplayAnimState",
    "WeaponState_t", "WorldGroupId_t", "attrib_definition_index_t", "attributeprovidertypes_t", "color32", "gender_t",
    "item_definition_index_t", "loadout_slot_t", "style_index_t", "uint16", "uint32", "uint8"});
// clang-format on

static_assert(std::ranges::is_sorted(kNarrowTypes));

}  // namespace replaytool::valve
